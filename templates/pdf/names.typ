// Users' text may be any length.

// A long run of letters has nowhere else to break.
#let long-run = regex("[^\s-]{24}")
#let wrapping(words) = words.replace(long-run, run => run.text + " ")

// For a footer, which has one line.
#let brief(name) = if name.clusters().len() > 40 { name.clusters().slice(0, 38).join() + "…" } else { name }
