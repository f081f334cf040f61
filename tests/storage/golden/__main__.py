from tests.storage.golden import write

if __name__ == "__main__":
    write()
