// This folder is compiled twice: by asc into the module, and by tsc into the pure-JS twin. So it keeps to what both
// mean alike: no closures, no unions but with null, no division of two integers, and a cast only of a whole number.
// It reads the open text through "#kernels", which is assembly/kernels.ts for asc and src/scan/js/kernels.ts for tsc.

type i32 = number;
type f64 = number;
type bool = boolean;
