# Name:
#
# The warm-up. The handout explains each task. Replace each pass with your own code.


def greet():
    """Ask for a name, and print Hello and that name."""
    pass


def there_and_back():
    """Ask for a number of steps, and print twice that number."""
    pass


def ask_direction():
    """Ask until the answer is n, e, s or w, and return it as a small letter."""
    pass


def pace():
    """Ask for commands until one is q, and return the position."""
    pass


def pick_up(row, place):
    """Take the treasure at this place, if there is one. Return True or False."""
    pass


def drop_key(house, row, col):
    """Store "k" at this row and column."""
    pass


def places_of(word, letter):
    """Return a list of the places where the word has this letter."""
    pass


def words_of_length(words, length):
    """Return a new list of the words that have this length."""
    pass


def read_words(file_name):
    """Return a list of the words in the file."""
    pass


def read_house(file_name):
    """Return a list of the file's rows, each a list of characters."""
    pass


# Try your functions below this line. To try the first, take the # off the next one.
# greet()
