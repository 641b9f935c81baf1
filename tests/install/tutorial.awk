# Turns a tutorial into a shell script. A block under a line such as `src/lib.rs`: is that file,
# and an sh block is run. Any other block is an error, so that none goes untested.
block && /^```$/ { if (block == "file") print "END_OF_FILE"; block = ""; next }
block { print; next }
/^```/ {
    if (file) { block = "file"; print "cat > '" file "' <<'END_OF_FILE'" }
    else if ($0 == "```sh") block = "commands"
    else { print FILENAME ":" FNR ": this block is neither a file nor commands" > "/dev/stderr"; exit 1 }
    file = ""
    next
}
/./ { file = /^`[^` ]+`:$/ ? substr($0, 2, length($0) - 3) : "" }
