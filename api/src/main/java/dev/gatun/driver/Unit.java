package dev.gatun.driver;

import java.util.List;

/**
 * Source text that is ready for a device compiler.
 *
 * @param text what the compiler gets, with defines and includes written in
 * @param written the same before any translation, to read names from
 * @param translated whether OpenCL C was turned into CUDA C++
 * @param includeFolders for the includes that only the compiler can resolve
 * @param selfContained whether no file of the user's but these texts decides the result
 * @param instantiations template kernels to build, with their arguments
 */
public record Unit(
        String name,
        String text,
        String written,
        boolean translated,
        List<String> options,
        List<String> includeFolders,
        boolean selfContained,
        boolean debug,
        List<String> instantiations) {}
