// One student's worked solutions, for the key.

#import "style.typ": *
#let data = json("data.json")
#let (say, style, sheet) = data
#let who = if not data.draw.fixed [#sheet.name #h(0.6em) #code-of(sheet)]

#show: compact-style.with(data, say.solutions)

#foot(style.title + ": " + say.key, who)
#banner(say.solutions, who)
#worked-solutions(sheet, 2, solution.with(say))
