// A recurrence rule, in lower case with single spaces: the short forms (`weekly`) and the phrases of
// Obsidian Tasks. The whole text must match, so no word is ever ignored.

{{
  const WEEKDAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];
  const MONTHS = "january february march april may june july august september october november december".split(" ");

  /** A name may be cut short after three letters. */
  const find = (names, word) => (word.length < 3 ? -1 : names.findIndex((name) => name.startsWith(word)));
}}

Rule
  = rule:Pattern whenDone:" when done"?
    { return { interval: 1, weekdays: [], months: [], days: [], ...rule, whenDone: Boolean(whenDone) }; }

Pattern
  = "every weekday" "s"? { return { unit: "week", weekdays: [1, 2, 3, 4, 5] }; }
  / period:Period on:(" on " @On)? &{ return !on?.units || on.units.includes(period.unit); }
    { const { units, ...filter } = on ?? {}; return { ...period, ...filter }; }
  / "every " weekdays:Weekdays { return { unit: "week", weekdays }; }
  / "every " months:Months days:(" on "? " "? @Days)? { return { unit: "year", months, days: days ?? [] }; }

Period
  = "daily" { return { unit: "day" }; }
  / unit:("week" / "month" / "year") "ly" { return { unit }; }
  / "every " interval:(@Interval " ")? unit:("day" / "week" / "month" / "year") "s"?
    { return { unit, interval: interval ?? 1 }; }

Interval
  = Number
  / "other" { return 2; }

On
  = weekdays:Weekdays { return { weekdays }; }
  / months:Months " " days:Days { return { months, days, units: ["year"] }; }
  / days:Days { return { days, units: ["month"] }; }

Weekdays
  = Weekday|1.., And|

Weekday
  = word:Word &{ return find(WEEKDAYS, word.replace(/days$/, "day")) >= 0; } { return find(WEEKDAYS, word.slice(0, 3)); }

Months
  = Month|1.., And|

Month
  = word:Word &{ return find(MONTHS, word) >= 0; } { return find(MONTHS, word) + 1; }

// In "the 1st and 3rd Monday" the weekday belongs to both.
Days
  = days:Day|1.., And|
    { return days.map((day, at) => ({ ...day, weekday: days.slice(at).find((later) => later.weekday !== undefined)?.weekday })); }

Day
  = "the "? nth:Nth weekday:(" " @Weekday)? " day"? { return { nth, weekday: weekday ?? undefined }; }

// Negative counts from the end of the month.
Nth
  = nth:Ordinal " last" { return -nth; }
  / "last" { return -1; }
  / Ordinal

Ordinal
  = @Number ("st" / "nd" / "rd" / "th")?
  / "first" { return 1; }
  / "second" { return 2; }
  / "third" { return 3; }
  / "fourth" { return 4; }

Number
  = [1-9] [0-9]|..3| { return Number(text()); }

Word
  = $[a-z]+

And
  = ","? " and "
  / " "? "," " "?
