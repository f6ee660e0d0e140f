// What the page is to show. It is parsed once, however many templates import it.
// look.json has only the `style`, `say` and `template`. What reads no more is run once for the class.

#let data = json("data.json")
