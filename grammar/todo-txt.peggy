// One line of a todo.txt file. Every line parses: it is a gap, a comment or a task. A task yields its marks
// and tags with offsets. A mark's span is its text alone, and exactly one space follows each leading mark.

{{
  const token = (value, { start, end }) => ({ value, start, end });
}}

Line
  = Space* !. { return { type: "gap" }; }
  / indent:$Space* ("#" / Rule / ConflictMarker) Anything { return { type: "comment", indent: indent.length }; }
  / indent:$Space* task:(Done / Open) Space* { return { type: "task", indent: indent.length, ...task }; }

// These divide a file as a comment does, so that no sort carries a line across one.
Rule
  = [-=_*~]|3..| Space* !.

ConflictMarker
  = ("<<<<<<<" / "|||||||" / ">>>>>>>") (" " / !.)

Anything
  = $.*

Open
  = priority:Priority? created:Created? text:Text { return { priority, created, ...text }; }

// Some programs leave a done task's priority in place, before or after the date of completion.
Done
  = cross:Cross
    head:(
        priority:Remaining completed:Completed created:Begun { return { priority, completed, created }; }
      / completed:Completed? priority:Remaining? created:Begun? { return { priority, completed, created }; }
    )
    text:DoneText
    { return { cross, ...head, ...text }; }

// `x = 5` is a line of code or arithmetic.
Cross
  = @("x" { return token("x", range()); }) Break &More !(Space* [-+*/<>:!]* "=")

Priority
  = @("(" letter:[A-Za-z] ")" { return token(letter, range()); }) Break &More

// Beside `pri:`, what looks like a priority is the start of the text.
Remaining
  = &Priority !((!Kept Space* Rest)* Kept) @Priority

Completed
  = @Date (Break / !.)

Created
  = @Date Break &More

// A date with nothing after it but `pri:` is the text.
Begun
  = !(Date Kept) @Created

Date
  = [0-9]|4| "-" [0-9]|2| "-" [0-9]|2| { return token(text(), range()); }

Text
  = Space* @(tags:Word|.., Space+| { return { text: token(text(), range()), tags: tags.filter(Boolean) }; })

DoneText
  = Space*
    body:(tags:Word|.., !Kept Space+| { return { text: token(text(), range()), tags: tags.filter(Boolean) }; })
    kept:Kept?
    { return { ...body, kept }; }

// The priority that a task had, as the last word of its line.
Kept
  = Space+ @("pri:" letter:[A-Z] { return token(letter, range()); }) &(Space* !.)

Word
  = "+" name:Name { return { type: "project", ...token(name, range()) }; }
  / "@" name:Name { return { type: "context", ...token(name, range()) }; }
  / !("mailto:"i / "tel:"i) key:Key ":" ![:/\\] value:Rest
    { return { type: "metadata", key, ...token(value, range()) }; }
  / Rest { return null; }

// Not `++i`, `+=` or `+/-`.
Name
  = ![!-/:-@[-^`{-~] @Rest

// It starts with a letter, which leaves out clock times and ratios.
Key
  = $(Letter (Letter / [0-9_-])*)

Letter
  = [A-Za-z]
  / [\p{L}\p{M}]

Rest
  = $[^ \t\u00A0\u3000]+

More
  = Space* Rest

Break
  = [ \u00A0]

Space
  = [ \t\u00A0\u3000]
