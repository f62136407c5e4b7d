// Go lets a package declare functions without bodies only if it has an assembly file.
