"""The screens. Each draws rows of styled text; only `app` and `driver` know of Textual."""
