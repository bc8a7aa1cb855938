"""Reads and scores the rounds of Xeri and its relatives, and puts their rules into words."""
