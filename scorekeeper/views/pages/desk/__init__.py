"""Renders the organiser's desk. Each page is a function from the club to a ``Body``.

A page only reads. Its forms name routes of the API, and ``static/desk/forms.js`` sends them.
"""
