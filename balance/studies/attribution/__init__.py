"""Which rule did it?"""
