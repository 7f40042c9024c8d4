"""What is built into the sandbox's image beside Python. A change here makes a new image.

It is copied there as a package of its own, so it imports nothing from outfox.
"""
