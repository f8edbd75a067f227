package dev.gatun.bindings;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.concurrent.locks.ReentrantLock;

/** Puts one lock around calls. */
final class OneAtATime {
    private static final ReentrantLock LOCK = new ReentrantLock();

    private OneAtATime() {}

    static MethodHandle guard(MethodHandle call) {
        try {
            MethodType plain = MethodType.methodType(void.class);
            MethodHandle lock = MethodHandles.publicLookup().bind(LOCK, "lock", plain);
            MethodHandle unlock = MethodHandles.publicLookup().bind(LOCK, "unlock", plain);
            Class<?> result = call.type().returnType();
            MethodHandle after =
                    result == void.class ? unlock : MethodHandles.foldArguments(MethodHandles.identity(result), unlock);
            return MethodHandles.foldArguments(
                    MethodHandles.tryFinally(call, MethodHandles.dropArguments(after, 0, Throwable.class)), lock);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("ReentrantLock", e);
        }
    }
}
