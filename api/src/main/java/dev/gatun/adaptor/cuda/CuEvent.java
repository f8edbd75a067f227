package dev.gatun.adaptor.cuda;

import static dev.gatun.bindings.cuda.CU.*;

import dev.gatun.driver.NativeFence;
import java.lang.foreign.MemorySegment;
import java.util.Map;

record CuEvent(CuContext context, MemorySegment event) implements NativeFence {
    @Override
    public boolean isReached() {
        boolean reached = context.isDone("cuEventQuery", () -> cuEventQuery(event));
        if (reached && context.device.prints) {
            await();
        }
        return reached;
    }

    @Override
    public void await() {
        context.call("cuEventSynchronize", () -> cuEventSynchronize(event));
    }

    @Override
    public long nanosSince(NativeFence start) {
        long millis = context.get("cuEventElapsedTime", out -> cuEventElapsedTime(out, ((CuEvent) start).event, event));
        return Math.round(Float.intBitsToFloat((int) millis) * 1e6);
    }

    @Override
    public Map<Integer, Long> facts() {
        return Map.of();
    }

    @Override
    public void close() {
        context.release("cuEventDestroy", () -> cuEventDestroy_v2(event));
    }
}
