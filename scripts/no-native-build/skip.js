#!/usr/bin/env node
// The HCL grammar's package runs `node-gyp-build` when it is installed, which compiles a native addon wherever the
// prebuilt one does not load. tfmod uses only the package's WebAssembly file, so this stands in and does nothing.
