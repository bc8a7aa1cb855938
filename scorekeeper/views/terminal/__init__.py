"""Results as Rich renderables. People's text goes in as ``Text``, never as markup."""
