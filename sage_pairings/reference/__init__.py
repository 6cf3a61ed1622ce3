"""The algorithms in plain Sage, close to the papers. Nothing here touches a kernel."""
