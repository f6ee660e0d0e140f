// Answer boxes that a scan can find. Each has a marker at two corners, which gives its place.

#import "style.typ": *
#let scans = json("look.json").style.at("scan", default: false)
#let cell-width = if large { 1.4em } else { 1.65em }
#let cell-height = if large { 1.7em } else { 1.85em }
#let tick-side = if large { 1.1em } else { 1.35em }
// The reader looks here for writing that has strayed from the cells, so nothing may be printed in it.
#let clearance = 2.6mm

// Numbers and a yes or no take the same room, so that their labels line up. The reader also
// searches a cell's width after the last one.
#let usual-width = if large { 5.9em } else { 6.6em }

// In a student's own PDF, this becomes a field that fills the box around it, but for its frame.
#let field(name, from: 0em, top-at: 0em, height: 100%) = place(top + left, dx: from + 1pt, dy: top-at + 1pt, link("field:" + name, box(width: 100% - from - 2pt, height: height - 2pt)))

#let markers(part, role, value: none, from: 0em) = if scans {
  let marker = metadata((part: part.id, role: role, value: value))
  place(top + left, dx: from, marker)
  place(bottom + right, marker)
}

#let cell(part, role, width, height, value: none) = block(width: width, height: height, stroke: 0.6pt, markers(part, role, value: value))

#let beside-label(part, ..pieces) = align(right, stack(dir: ltr, spacing: clearance, ..(part-label(part.id), ..pieces.pos()).map(it => align(horizon, it))))

#let digit-cells(part) = {
  let cells = stack(dir: ltr, ..range(part.cells).map(_ => cell(part, "digit", cell-width, cell-height)))
  let digits = block(width: usual-width, align(left, block(width: part.cells * cell-width, cells + field(part.id, height: cell-height))))
  if part.signed {
    let sign = cell(part, "free", 0.8 * cell-width, cell-height, value: "sign")
    beside-label(part, text(fill: muted, sym.plus.minus), stack(dir: ltr, spacing: 0.35em, sign, digits))
  } else { beside-label(part, digits) }
}

#let tick-box(part, choice) = box(stack(dir: ltr, spacing: 0.35em, cell(part, "tick", tick-side, tick-side, value: choice), align(horizon, choice)))

#let tick-boxes(part) = {
  let row = stack(dir: ltr, spacing: 0.7em, ..part.choices.map(tick-box.with(part)))
  let width = if part.choices.join().len() <= "yesno".len() { usual-width } else { auto }
  block(inset: (y: (cell-height - tick-side) / 2), beside-label(part, block(width: width, align(left, row) + field(part.id, height: tick-side))))
}

#let tick-list(part) = block(inset: (left: 1.3em, y: 0.2em), par(leading: 0.7em, part.choices.map(tick-box.with(part)).join(h(1em) + [ ])) + field(part.id, height: tick-side))
