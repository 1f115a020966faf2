"""The screen "Lessons": short steps that ask the class to predict, and then reveal."""
