"""Lays out records with Rich. Users' text always goes in as ``Text``, never as markup."""
