// The look that all PDFs share, and the functions that set the data's text and pictures.
// Teachers keep copies of this file, so the other templates may use no name that is added to it.

#let look = json("look.json")
#let large = look.style.large_print
#let on-a-handout = look.style.at("layout", default: "") == "handout" and look.template == "sheet.typ"
#let on-a-slide = look.template == "lesson.typ"
// The width of the text, in ems.
#let room = if large { 31 } else if on-a-handout { 25.5 } else if on-a-slide { 29 } else { 43 }

#let accent = rgb("#1b4b73")
#let tint = rgb("#eff4f9")
#let faint = luma(175)
#let muted = luma(85)

#let fill-in(phrase, ..slots) = slots.named().pairs().fold(phrase, (text, (slot, value)) => text.replace("{" + slot + "}", str(value)))

// Pictures

// Nothing is solid, to spare the toner.
#let boxes = (
  tray: (stroke: 0.09em + luma(40)),
  tile: (stroke: 0.045em + luma(70)),
  marked: (fill: rgb("#d5e4f1"), stroke: 0.11em + accent),
  dark: (fill: luma(205)),
  gap: (fill: luma(240), stroke: (paint: luma(110), thickness: 0.045em, dash: "dotted")),
)
#let inks = (note: muted)
#let band = rgb("#b4d3ec")
#let paths = (
  arc: (stroke: 0.06em + accent),
  wire: (stroke: 0.07em + accent),
  arrow: (fill: accent),
)

#let tile(style, (width, height), words, size) = block(
  width: width * 1em, height: height * 1em, radius: if width < 1.4 or style in ("dark", "gap") { 0em } else { 0.18em }, ..boxes.at(style, default: (:)),
  if words != "" { align(center + horizon, text(size: size * 1em, fill: inks.at(style, default: black), words)) },
)

#let shape(it) = if "points" in it {
  let (first, ..rest) = it.points.map(((x, y)) => (x * 1em, y * 1em))
  let segments = if it.curved { (curve.cubic(..rest),) } else { rest.map(curve.line) }
  place(curve(..paths.at(it.style), curve.move(first), ..segments))
} else {
  place(dx: it.at.at(0) * 1em, dy: it.at.at(1) * 1em, tile(it.style, it.size, it.text, it.text_size))
}

// Measuring is slow, so a picture only shrinks to fit if it is wide or `cramped`.
#let picture(drawing, caption, cramped) = {
  let (width, height) = drawing.size
  let body = block(width: width * 1em, height: height * 1em, pdf.artifact({
    set place(top + left)
    set text(weight: "regular", style: "normal")
    // Filling tiles is slow, and only a chessboard has anything behind them to hide.
    set block(fill: white) if drawing.shapes.any(it => it.style == "dark")
    drawing.shapes.map(shape).join()
  }))
  if cramped or width > 24 {
    body = layout(room => text(size: 1em * calc.min(1, room.width / (width * 1em).to-absolute()), body))
  }
  // Without a kind, Typst would search every tile for one.
  figure(kind: image, supplement: none, alt: drawing.alt, caption: caption, numbering: none, outlined: false, gap: 0.4em, body)
}

// Text

#let formula(node) = {
  let it = node.value
  let optional(node) = if node != none { formula(node) }
  let is-fenced = node.type == "row" and it.len() == 3 and it.map(it => it.type) == ("operator", "row", "operator")
  if is-fenced { math.lr(it.map(formula).sum()) }
  else if node.type == "row" { it.map(formula).sum(default: []) }
  else if node.type == "matrix" { math.display(math.mat(delim: none, ..it.map(row => row.map(formula)))) }
  else if node.type in ("symbol", "operator") { it.clusters().map(mark => [#symbol(mark)]).join() }
  else if node.type == "number" { [#it] }
  else if node.type == "text" { math.upright(text(font: "Libertinus Serif", it)) }
  else if node.type == "function" { math.op(it) }
  else if node.type == "space" { h(it * 1em) }
  else if node.type == "root" { math.sqrt(formula(it)) }
  else if node.type == "scripts" { math.attach(formula(it.base), b: optional(it.below), t: optional(it.above)) }
  else if it.bar { math.frac(formula(it.above), formula(it.below)) }
  else { math.vec(delim: none, formula(it.above), formula(it.below)) }
}

#let callout(body) = block(width: 100%, stroke: (left: 0.22em + accent, rest: 0.04em + accent), inset: (x: 0.9em, y: 0.65em), breakable: false, body)

#let ruled-table(head, cells, columns: auto, ..options) = table(
  columns: if columns == auto { head.len() } else { columns },
  stroke: (_, y) => if y == 1 { (top: 0.5pt) },
  inset: (x: if on-a-handout and head.len() > 3 { 0.3em } else { 0.65em }, y: 0.36em),
  ..options,
  table.hline(stroke: 0.9pt),
  table.header(..head.map(strong)),
  ..cells,
  table.hline(stroke: 0.9pt),
)

#let is-figure(node) = type(node) == dictionary and node.type in ("figures", "table", "list")

#let rich(nodes, cramped: false) = for (index, node) in nodes.enumerate() {
  if type(node) == str { node; continue }
  let kind = node.type
  let each() = node.children.map(child => rich(child.children))
  let figure-of(node) = picture(node.value, if node.children != () { rich(node.children) }, cramped)
  if kind == "paragraph" {
    // A paragraph stays with the picture that it introduces.
    let body = parbreak() + rich(node.children) + parbreak()
    if is-figure(nodes.at(index + 1, default: none)) { block(sticky: true, body) } else { body }
  }
  else if kind == "math" {
    let equation = math.equation(block: node.display, alt: node.alt, formula(node.value))
    if node.display or node.alt.len() > 32 { equation } else { box(equation) }
  }
  else if kind == "strong" { strong(rich(node.children)) }
  else if kind == "emphasis" { emph(rich(node.children)) }
  else if kind == "figure" { box(baseline: 35%, figure-of(node)) }
  else if kind == "figures" {
    let widest = calc.max(..node.children.map(child => child.value.size.at(0)))
    let gutter = if node.children.len() > 4 { 0.9 } else { 2.4 }
    let columns = calc.clamp(calc.floor((room + gutter) / (widest + gutter)), 1, node.children.len())
    let row(children) = if columns == 1 { figure-of(children.first()) }
      else if gutter < 2 { stack(dir: ltr, spacing: gutter * 1em, ..children.map(child => block(width: widest * 1em, figure-of(child)))) }
      else { grid(columns: children.len(), gutter: gutter * 1em, align: center + bottom, ..children.map(figure-of)) }
    let rows = node.children.chunks(columns).map(row)
    block(width: 100%, spacing: 0.9em, breakable: false, align(center, if rows.len() == 1 { rows.first() } else { stack(spacing: 0.9em, ..rows) }))
  }
  else if kind == "heading" { heading(depth: node.value, rich(node.children)) }
  else if kind == "callout" { callout(rich(node.children)) }
  else if kind == "list" and node.value == none { list(..each()) }
  else if kind == "list" { enum(start: node.value, ..each()) }
  else if kind == "table" {
    let (head, ..rows) = node.children.map(row => row.children.map(cell => rich(cell.children, cramped: true)))
    // The first column names the rows, unless it has a picture.
    let firsts = node.children.map(row => row.children.first().children).flatten()
    let first = if firsts.any(it => type(it) == dictionary and it.type.starts-with("figure")) { center } else { left }
    align(center, block(breakable: rows.len() > 12, spacing: 1.2em, ruled-table(head, rows.flatten(), align: (x, _) => horizon + if x == 0 { first } else { center })))
  }
  else if kind == "link" { link(node.value, rich(node.children)) }
  else if kind == "break" { linebreak() }
  else if kind == "code" { node.value }
  else { block(inset: (left: 1em), node.value) }
}

// Pages

// The footer looks its text up, instead of holding it. So every student's pages have the same
// style, and Typst lays out only once what they share.
#let footer(say) = context {
  set text(size: calc.max(0.85 * text.size, calc.min(text.size, 10pt)), fill: muted)
  let number = fill-in(say.page, page: here().page(), pages: counter(page).final().first())
  for foot in query(<foot>) {
    block(stroke: (top: 0.4pt + faint), inset: (top: 0.6em), width: 100%, foot.value + h(2em) + number)
  }
}
#let foot(left, right) = [#metadata(left + h(1fr) + right)<foot>]

#let math-fonts = ((name: "Libertinus Serif", covers: regex("[0-9.,!]")), "New Computer Modern Math")

#let document-style(data, title, size, body) = {
  set document(title: title)
  set page(paper: if data.style.paper == "a4" { "a4" } else { "us-letter" }, margin: (x: if large { 16mm } else { 21mm }, top: 18mm, bottom: 22mm), footer: footer(data.say))
  set text(font: ("Libertinus Serif", ..data.fonts, "New Computer Modern Math"), size: size, lang: data.say.language, hyphenate: false)
  set par(leading: 0.6em, spacing: 1em)
  set list(indent: 0.6em, spacing: 0.7em)
  set enum(indent: 0.6em, spacing: 0.7em)
  show math.equation: set text(font: math-fonts)
  show std.title: set text(size: 2.1 * size, fill: accent)
  show heading: set text(fill: accent)
  show heading: set block(above: 1.5em, below: 0.75em)
  body
}

#let small-caps(body) = text(fill: muted, smallcaps(body))

#let code-of(sheet) = text(weight: "bold", kerning: false, sheet.code)

// The smaller type of the key and of feedback.
#let compact-style(data, title, body) = document-style(data, title, 9.5pt, {
  show heading.where(level: 1): set text(size: 15pt)
  show heading.where(level: 2): set text(size: 10.5pt)
  show heading.where(level: 2): set block(above: 1.3em, below: 0.7em)
  set page(margin: (x: 19mm, top: 16mm))
  body
})

#let banner(title, aside) = block(width: 100%, stroke: (bottom: 0.14em + accent), inset: (bottom: 0.7em), {
  grid(columns: (auto, 1fr), column-gutter: 2em, align: (left + bottom, right + bottom), heading(title), text(size: 1.25em, aside))
})

#let exercise-heading(exercise, depth) = heading(depth: depth, {
  exercise.label
  h(0.8em)
  text(fill: black, weight: "regular", style: "italic", exercise.title)
})

// A narrow picture stands beside its parts, and a wide one above them.
#let beside(figure, body) = {
  let pictures = figure.map(node => node.at("children", default: ())).flatten().filter(node => type(node) == dictionary and node.type == "figure")
  let width = pictures.map(node => node.value.size.at(0)).sum(default: 99)
  if width > room / 3 { block(sticky: true, rich(figure)); body }
  else {
    // Cheaper than a grid, which lays its cells out twice.
    let (width, gap) = if large { (calc.max(width, 6.6) * 1em, 1em) } else { (calc.max(width, 8.6) * 1em, 1.6em) }
    stack(dir: ltr, spacing: gap, block(width: width, rich(figure)), block(width: 100% - width - gap, body))
  }
}

#let part-label(label) = text(weight: "bold", fill: accent, label)

// `part.answer` and `part.solution` are only there on pages that may show them.
#let solution(say, part) = {
  if part.answer != () {
    small-caps(say.right-answer + if part.open or part.kind == "moves" { ", " + say.for-example }) + [ ]
    let answer = text(fill: black, rich(part.answer))
    if part.grid == none { h(0.25em) + highlight(fill: tint, extent: 0.25em, strong(answer)) } else { answer }
    h(1em)
  }
  let (first, ..rest) = if part.solution == () { ("",) } else { part.solution }
  if type(first) == dictionary and first.type == "paragraph" { rich(first.children) + rich(rest) } else { rich(part.solution) }
}

// `body` gives what stands beside each part's label. With `sheet.alone`, the reader has no sheet.
#let worked-solutions(sheet, depth, body, whole: true) = for exercise in sheet.exercises {
  exercise-heading(exercise, depth)
  if sheet.alone and exercise.text != () { block(sticky: true, width: 100%, rich(exercise.text)) }
  for (index, group) in exercise.groups.enumerate() {
    let parts = for part in group.parts {
      block(spacing: if whole { 0.8em } else { 1.3em }, breakable: false, width: 100%, inset: (left: 2.3em), place(dx: -2.3em, part-label(part.id)) + body(part))
    }
    if sheet.alone and group.intro != () { block(sticky: true, width: 100%, rich(group.intro)) }
    let sticky = whole and index + 1 < exercise.groups.len()
    block(breakable: not whole or group.parts.len() > 5, sticky: sticky, width: 100%, spacing: if whole { 1em } else { 1.3em }, if group.figure == () { parts } else { beside(group.figure, parts) })
  }
}
