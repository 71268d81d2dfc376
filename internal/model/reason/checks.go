package reason

// NotChecked is why a link that leaves the scope is known neither to work nor to be broken.
var NotChecked = define("not-checked", "could not check: %v")
