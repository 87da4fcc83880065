"""A tie is a link from words in the text to the claim or value that makes them true.

    numerals   finds the numbers in a text, and `labels` those that only name something
    meaning    says whether a tie is true
    forms      writes today's value in place of one number or one name
    markdown   finds the ties in a page's source, and brings the plainly safe ones up to date
    recap      does that for a reader who has changed a chapter's parameters

The guard checks a report with these, and `gamemath accept --text` rewrites it.
"""
