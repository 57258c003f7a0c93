// The first line of a list item, from its box on. It yields the box and every token that could be an
// annotation, with offsets; whatever lies between them is text. One pass with no lookahead to the end of
// the line keeps this linear, so it is the caller who picks the run of tokens that ends the line.
//
// `options.signs` maps each sign to the kind of value that follows it.

{
  const token = (type, sign, value) => ({ type, sign, value, start: offset(), end: range().end });
  const value = () => ({ text: text(), start: offset() });
}

Line
  = "[" symbol:$Symbol? "]" ![(:[] star:$Star? tokens:(Text / Token / . { return null; })*
    { return { symbol, boxEnd: symbol.length + 2 + star.length, tokens: tokens.filter(Boolean) }; }
  / .* { return undefined; }

// One character as a person sees it: an emoji may be several code points.
Symbol
  = ![[\]\\] Character (Modifier / "\u200D" Character)*

Character
  = [\uD800-\uDBFF] [\uDC00-\uDFFF]
  / .

Modifier
  = [\uFE0E\uFE0F\u20E3]
  / "\uD83C" [\uDDE6-\uDDFF\uDFFB-\uDFFF]

// Kiro marks an optional task so. Prettier and other formatters escape the star.
Star
  = "\\"? "*" &(Space / !.)

Text
  = [^([#^\u2300-\u2BFF\uD83C-\uD83E]+ { return null; }

Token
  = Field / PiId / InlineField / Tag / BlockId

Field
  = sign:Sign "\uFE0F"? value:(
      &{ return options.signs.get(sign) === "date"; } _ @Date
    / &{ return options.signs.get(sign) === "rule"; } _ @Rule
    / &{ return options.signs.get(sign) === "ids"; } _ @Ids
    / &{ return options.signs.get(sign) === "id"; } _ @Id
    / &{ return options.signs.get(sign) === "link"; } _ @SpecLink
    / &{ return options.signs.get(sign) === "action"; } _ @Action
    / &{ return ["none", "action"].includes(options.signs.get(sign)); } { return { text: "", start: range().end }; }
    )
    { return token("field", sign, value); }

Sign
  = sign:$([\u2300-\u2BFF] / [\uD83C-\uD83E] [\uDC00-\uDFFF]) &{ return options.signs.has(sign); } { return sign; }

// Anything shaped like a date is taken, so that a wrong one does not hide the fields before it.
Date
  = [0-9]|1..4| [-/.] [0-9]|1..2| [-/.] [0-9]|1..4| ![0-9] { return value(); }

// Likewise any words: the recurrence grammar says whether they are a rule.
Rule
  = RuleWord (Space+ RuleWord)* { return value(); }

RuleWord
  = (!Space [^(#^`[\u2300-\u2BFF\uD800-\uDFFF\uFE0F])+

Ids
  = Name (_ "," _ Name)* { return value(); }

Id
  = Name { return value(); }

SpecLink
  = "[spec](" @SpecFile ")"

SpecFile
  = "task-" Name ".md" { return value(); }

Action
  = ("delete"i / "keep"i) ![A-Za-z] { return value(); }

PiId
  = "(ID:" _ "`" value:Id "`" _ ")" { return token("pi-id", undefined, value); }

// Dataview's form, with any key. A comma may follow it.
InlineField
  = field:("[" _ @KeyAndValue _ "]" / "(" _ @KeyAndValue _ ")") (_ ",")?
    { return { ...token("inline-field", undefined, field.value), key: field.key }; }

KeyAndValue
  = key:$[^:[\]()]+ "::" _ value:InlineValue { return { key, value }; }

// It ends at the next bracket, so a line full of brackets is still read in one pass.
InlineValue
  = (InlineWord (Space+ InlineWord)*)? { return value(); }

InlineWord
  = ("[[" [^[\]]* "]]" / !Space [^[\]()])+

Tag
  = AfterSpace "#" (!Sign !Space [^!@#$%^&*(),.?":{}|<>`])+ { return token("tag"); }

BlockId
  = AfterSpace "^" [A-Za-z0-9-]+ &(_ !.) { return token("block-id"); }

Name
  = [A-Za-z0-9_-]+

AfterSpace
  = &{ return /\s/.test(input.charAt(offset() - 1)); }

Space
  = [ \t\u00A0\u2000-\u200A\u202F\u3000]

_
  = Space*
