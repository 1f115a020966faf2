"""The known mistakes: wrong rules that students follow, and how to recognise them."""
