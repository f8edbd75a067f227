package dev.gatun.memory;

/** A box within another span, seen as if its rows lay end to end. All sizes are in bytes. */
public record Rows(Span whole, long start, long rowBytes, long rows, long rowStride, long planeStride) implements Span {
    @Override
    public void copyOut(long offset, long bytes, long address) {
        copy(offset, bytes, address, true);
    }

    @Override
    public void copyIn(long offset, long bytes, long address) {
        copy(offset, bytes, address, false);
    }

    @Override
    public int unit() {
        return whole.unit();
    }

    @Override
    public boolean takesHelpers() {
        return whole.takesHelpers();
    }

    private void copy(long offset, long bytes, long address, boolean out) {
        for (long done = 0; done < bytes; ) {
            long row = (offset + done) / rowBytes;
            long column = (offset + done) % rowBytes;
            long run = Math.min(bytes - done, rowBytes - column);
            long at = start + row / rows * planeStride + row % rows * rowStride + column;
            if (out) {
                whole.copyOut(at, run, address + done);
            } else {
                whole.copyIn(at, run, address + done);
            }
            done += run;
        }
    }
}
