// One line of a todo.txt file. Every line parses: it is blank, a comment or a task. A task yields its tags and
// its marks (the `x`, the priority and the dates) with their offsets. A mark's span holds no space, and exactly one
// space follows each mark at the start of the line.

{{
  const token = (value, { start, end }) => ({ value, start, end });
}}

Line
  = Space* !. { return { type: "blank" }; }
  / indent:$Space* (Hashes / Rule / ConflictMarker) Anything { return { type: "comment", indent: indent.length }; }
  / indent:$Space* task:(Done / Open) Space* { return { type: "task", indent: indent.length, ...task }; }

// The space sets a comment apart from a task such as `#123 fix it`.
Hashes
  = "#"+ (Space / !.)

// Rules and conflict markers divide a file as a comment does, so they are read as comments.
Rule
  = [-=_*~]|3..| Space* !.

ConflictMarker
  = ("<"|7..| / "|"|7..| / ">"|7..|) (" " / !.)

Anything
  = $.*

Open
  = priority:Priority? created:Created? text:Text { return { priority, created, ...text }; }

// Some programs leave a done task's priority in place, before or after the date of completion.
Done
  = doneMark:DoneMark
    head:(
        priority:DonePriority completed:Completed created:DoneCreated { return { priority, completed, created }; }
      / completed:Completed? priority:DonePriority? created:DoneCreated? { return { priority, completed, created }; }
    )
    text:DoneText
    { return { doneMark, ...head, ...text }; }

// `x = 5` is a line of code or arithmetic, and not a done task.
DoneMark
  = @("x" { return token("x", range()); }) OneSpace &MoreText !(Space* [-+*/<>:!]* "=")

Priority
  = @("(" letter:[A-Za-z] ")" { return token(letter, range()); }) OneSpace &MoreText

// In a done task that ends in `pri:`, that is the priority, and an `(A)` at the start belongs to the text.
DonePriority
  = &Priority !((!PriorityTag Space* NonSpace)* PriorityTag) @Priority

Completed
  = @Date (OneSpace / !.)

Created
  = @Date OneSpace &MoreText

// A date with nothing after it but `pri:` is the task's text, and not its creation date.
DoneCreated
  = !(Date PriorityTag) @Created

Date
  = [0-9]|4| "-" [0-9]|2| "-" [0-9]|2| { return token(text(), range()); }

Text
  = Space* @(tags:Word|.., Space+| { return { text: token(text(), range()), tags: tags.filter(Boolean) }; })

DoneText
  = Space*
    body:(tags:Word|.., !PriorityTag Space+| { return { text: token(text(), range()), tags: tags.filter(Boolean) }; })
    priorityTag:PriorityTag?
    { return { ...body, priorityTag }; }

// A done task keeps its priority as the last word of its line. `pri:-` says that it had none, which is
// written only after text that itself ends in such a word.
PriorityTag
  = Space+ @("pri:" letter:[A-Z-] { return token(letter, range()); }) &(Space* !.)

Word
  = "+" name:Name { return { type: "project", ...token(name, range()) }; }
  / "@" name:Name { return { type: "context", ...token(name, range()) }; }
  / !("mailto:"i / "tel:"i) key:Key ":" ![:/\\] value:NonSpace
    { return { type: "metadata", key, ...token(value, range()) }; }
  / NonSpace { return null; }

// A name does not start with punctuation, which leaves out `++i`, `+=` and `+/-`.
Name
  = ![!-/:-@[-^`{-~] @NonSpace

// A key starts with a letter, which leaves out clock times and ratios.
Key
  = $(Letter (Letter / [0-9_-])*)

Letter
  = [A-Za-z]
  / [\p{L}\p{M}]

NonSpace
  = $[^ \t\u00A0\u3000]+

MoreText
  = Space* NonSpace

OneSpace
  = [ \u00A0]

Space
  = [ \t\u00A0\u3000]
