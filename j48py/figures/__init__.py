"""The figures of a set of predictions, and their text. They lie below the models, some of which print them."""
