// asc looks here for the import "#kernels". The path leads out of its library folder and back into the project.
export * from "../../assembly/kernels";
