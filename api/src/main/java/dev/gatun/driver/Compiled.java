package dev.gatun.driver;

import java.util.List;

/** All that a build yields, and that the cache keeps. */
@SuppressWarnings("ArrayRecordComponent") // never compared, and too large to copy
public record Compiled(byte[] binary, String log, List<Signature> signatures, boolean hasGlobals) {}
