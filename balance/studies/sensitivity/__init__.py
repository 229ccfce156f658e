"""What if the guesses are wrong?"""
