package providers

// surroundingSources is what only pools and --explain read.
var surroundingSources []source
