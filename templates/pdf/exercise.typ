// Exercises as they are handed out, with their answer boxes and room to work.

#import "style.typ": *
#import "scan.typ": *
#let (say, style) = json("look.json")
#let in-columns = style.at("layout", default: "full") == "handout" and not large
// A compact sheet has a margin for working beside the questions. The others have lines below them.
#let has-margin = style.at("layout", default: "full") == "compact" and not large
#let margin-width = if scans { 7em } else { 12.5em }
#let box-width = if in-columns { 4.2em } else if has-margin or large { 4.6em } else { 5.6em }
#let box-height = 1.85em
#let label-width = 2em
#let marks-width = 1.5em
#let dots = (paint: faint, thickness: 0.5pt, dash: "densely-dotted")

#let labelled(part, width, height, body, scanned: false) = block(width: width, height: height, stroke: 0.6pt, {
  if width != label-width { field(part.id, from: label-width) }
  if scanned { markers(part, "free", from: label-width) }
  place(block(width: label-width, height: 100%, stroke: (right: 0.4pt), align(center + horizon, part-label(part.id))))
  if body != none { pad(left: label-width, block(width: 100%, height: 100%, align(center + horizon, body))) }
})

#let choices(part) = part.choices.join(h(0.3em) + text(fill: faint, "/") + h(0.3em))
#let marks(part) = align(right, text(fill: muted, fill-in(say.part-marks, count: part.marks)))
#let asked(part) = block(inset: (left: 1.3em), width: 100%, place(dx: -1.3em, part-label(part.letter)) + rich(part.ask))

#let is-short(part) = part.kind in ("integer", "change", "yes-no", "choice") and part.choices.join("  ", default: "").len() < 20

#let question(part) = block(spacing: if scans { 0.5em } else { 0.32em }, breakable: false, if scans and is-short(part) {
  let answer = if part.choices != () { tick-boxes(part) }
    else if part.cells > 0 { digit-cells(part) }
    else { labelled(part, label-width + 8em, box-height, none, scanned: true) }
  grid(
    columns: (1fr, auto, 1.2em + clearance), column-gutter: (0.7em, 0em), align: horizon,
    pad(y: 0.15em, asked(part)), answer, marks(part),
  )
} else if scans and part.choices != () {
  block(inset: (top: 0.35em), below: 0.55em, asked(part))
  grid(columns: (1fr, marks-width), align: bottom, tick-list(part), marks(part))
} else if is-short(part) {
  let width = label-width + calc.max(box-width, (part.choices.join("  ", default: "").len() * 0.45 + 0.5) * 1em)
  // A grid would give each of these a tag of its own, which slows the export.
  let cells = (block(width: 100% - width - marks-width, inset: (y: 0.15em, right: 0.7em), asked(part)), labelled(part, width, box-height, choices(part)), block(width: marks-width, marks(part)))
  stack(dir: ltr, ..cells.map(it => align(horizon, it)))
} else if part.grid != none {
  let (rows, columns) = part.grid
  let cells = grid(columns: (1.9em,) * columns, rows: (1.9em,) * rows, stroke: 0.6pt, ..if scans { (block(width: 1.9em, height: 1.9em, markers(part, "free")),) * (rows * columns) })
  grid(
    columns: (1fr, auto, auto, marks-width), column-gutter: (0.7em, 0em), inset: (top: 0.3em),
    pad(top: 0.5em, asked(part)), labelled(part, label-width, 1.9em, none), block(width: columns * 1.9em, height: rows * 1.9em, cells + field(part.id)), marks(part),
  )
} else {
  let height = if part.kind == "explain" { calc.max(part.lines, 3) * 1.75em } else { 2em }
  block(inset: (top: 0.35em), below: 0.55em, asked(part))
  grid(columns: (1fr, marks-width), align: bottom, labelled(part, 100%, height, choices(part), scanned: true), pad(bottom: 0.5em, marks(part)))
})

#let working-label = text(fill: muted, style: "italic", say.working)

#let ruled(count, from: 0em) = pdf.artifact(for row in range(count) {
  place(dy: from + (row + 1) * 1.9em, line(length: 100%, stroke: dots))
})

#let with-margin(body, lines) = block(width: 100% - margin-width, stroke: (right: 0.4pt + faint), inset: (right: 0.6em), {
  if lines > 0 { pdf.artifact(place(dx: 100% + 1.1em, dy: 0.2em, box(width: margin-width, working-label))) }
  stack(dir: ltr, block(height: lines * 1.6em), body)
})

// Whatever a page has left over is shared out as more room to work. Its lines carry on from those above.
#let spare-room = block(height: 1fr, width: 100%, spacing: 0em, layout(size => {
  ruled(calc.floor(size.height / 1.9em.to-absolute() - 0.2), from: if has-margin or in-columns or scans { 0em } else { -1.2em })
}))

#let width-of(figure) = {
  let inside = figure.map(node => node.at("children", default: ())).flatten()
  let pictures = inside.filter(node => type(node) == dictionary and node.type == "figure")
  pictures.map(node => node.value.size.at(0)).sum(default: 99)
}

// A narrow picture stands beside its parts, and a wide one above them.
#let illustrated(figure, body) = {
  let width = width-of(figure)
  if figure == () { body }
  else if in-columns or width > room / 3 { block(sticky: true, rich(figure)); body }
  else {
    let width = (if large { width } else { calc.max(width, 8.2) }) * 1em
    let gap = if large { 0.8em } else { 1.2em }
    stack(dir: ltr, spacing: gap, block(width: width, rich(figure)), block(width: 100% - width - gap, body))
  }
}

#let group(it) = {
  let lines = it.parts.filter(part => part.kind != "explain").map(part => part.lines).sum(default: 0)
  let body = illustrated(it.figure, it.parts.map(question).join())
  rich(it.intro)
  let is-wide = it.parts.any(part => part.kind in ("explain", "moves"))
  if in-columns or (lines == 0 and (is-wide or not has-margin)) { block(body) }
  else if has-margin { with-margin(body, lines) }
  else { block(body); block(spacing: 0.5em, width: 100%, height: lines * 1.9em + 0.3em, pdf.artifact(place(dy: 0.6em, working-label)) + ruled(lines)) }
}

// An exercise stays on one page. In large print, a page may end before a group with its own picture.
#let exercise(it, depth) = {
  exercise-heading(it, depth)
  if it.text != () { block(sticky: true, width: 100%, below: 0.8em, rich(it.text)) }
  for (index, each) in it.groups.enumerate() {
    let next = it.groups.at(index + 1, default: none)
    let is-held = next != none and (not large or next.figure == () or each.parts.len() < 2)
    block(breakable: each.parts.len() > 5, sticky: is-held, width: 100%, spacing: 0.9em, group(each))
  }
  spare-room
}
