"""Reading foes and weapons as the books print them."""
