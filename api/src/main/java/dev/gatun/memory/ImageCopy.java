package dev.gatun.memory;

import dev.gatun.driver.Extent;
import dev.gatun.driver.NativeImage;
import dev.gatun.driver.NativeImage.Strip;
import dev.gatun.driver.NativeQueue;
import dev.gatun.memory.BoxCopy.Side;
import dev.gatun.order.Claims;
import dev.gatun.order.Command;
import dev.gatun.order.Lane;
import dev.gatun.order.Region;
import java.util.ArrayList;
import java.util.List;

/** A copy of a strip of an image from or to the start of a region of device memory. */
public record ImageCopy(Region buffer, Region image, Strip strip, boolean toImage) implements Command {
    private static final int SAFE_ROW = 32 << 10;

    /** For a whole image and a buffer of its size. */
    public static Command of(Region buffer, Region image, boolean toImage, Scratch scratch) {
        NativeImage pixels = (NativeImage) image.block.memory;
        if (toImage || leavesWhole(pixels, buffer.offset)) {
            return new ImageCopy(buffer, image, pixels.whole(), toImage);
        }
        NativeImage.Shape shape = pixels.shape();
        long columns = SAFE_ROW / shape.pixelBytes();
        Region via = scratch.take(new Strip(pixels, 0, columns).bytes().volume());
        List<Command> steps = new ArrayList<>();
        for (long first = 0; first < shape.size().x(); first += columns) {
            Strip strip =
                    new Strip(pixels, first, Math.min(columns, shape.size().x() - first));
            Extent size = strip.bytes();
            long start = first * shape.pixelBytes();
            Side place =
                    new Side(buffer.slice(start, buffer.bytes - start), shape.rowBytes(), shape.rowBytes() * size.y());
            steps.add(new ImageCopy(via, image, strip, false));
            steps.add(new BoxCopy(Side.dense(via, size), place, size));
        }
        return new Detour(steps, List.of(via), scratch);
    }

    /** Through either backend, NVIDIA's driver garbles a long row on its way out of an image to an address between words. */
    static boolean leavesWhole(NativeImage image, long offset) {
        long row = image.shape().rowBytes();
        return row <= SAFE_ROW || (offset | row) % Integer.BYTES == 0;
    }

    @Override
    public Claims claims() {
        return new Claims().add(buffer, !toImage).add(image, toImage);
    }

    @Override
    public void issue(Lane lane, NativeQueue queue) {
        queue.copy(buffer.block.memory, buffer.offset, strip, toImage, null);
    }

    @Override
    public String name() {
        return "copy image";
    }

    @Override
    public long bytes() {
        return image.bytes;
    }
}
