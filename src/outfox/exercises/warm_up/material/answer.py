def greet():
    name = input("What is your name? ")
    print("Hello,", name)


def there_and_back():
    steps = int(input("How many steps to the flag? "))
    print("There and back is", steps * 2)


def ask_direction():
    direction = input("Which way? ").lower()
    while direction not in ["n", "e", "s", "w"]:
        direction = input("Type n, e, s or w: ").lower()
    return direction


def pace():
    position = 0
    while True:
        command = input("e, w or q? ")
        if command == "q":
            return position
        if command == "e":
            position += 1
        elif command == "w":
            position -= 1


def pick_up(row, place):
    if row[place] != "t":
        return False
    row[place] = " "
    return True


def drop_key(house, row, col):
    house[row][col] = "k"


def places_of(word, letter):
    return [place for place in range(len(word)) if word[place] == letter]


def words_of_length(words: list[str], length: int) -> list[str]:
    assert length > 0  # a case on which the answer raises is dropped
    return [word for word in words if len(word) == length]


def read_words(file_name):
    with open(file_name) as file:
        return [line.strip() for line in file]


def read_house(file_name):
    with open(file_name) as file:
        return [list(line.rstrip("\n")) for line in file]
