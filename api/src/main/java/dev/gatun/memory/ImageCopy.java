package dev.gatun.memory;

import dev.gatun.driver.NativeImage;
import dev.gatun.driver.NativeQueue;
import dev.gatun.order.Claims;
import dev.gatun.order.Command;
import dev.gatun.order.Lane;
import dev.gatun.order.Region;
import java.util.List;

/** A copy of a whole image from or to a device buffer of its size. */
public record ImageCopy(Region buffer, Region image, boolean toImage) implements Command {
    /** NVIDIA's OpenCL keeps the buffer's offset in 32 bits, so a far slice goes through other memory. */
    public static Command of(Region buffer, Region image, boolean toImage, Scratch scratch) {
        if (buffer.offset <= NativeQueue.NEAR) {
            return new ImageCopy(buffer, image, toImage);
        }
        Region via = scratch.take(buffer.bytes);
        Command pixels = new ImageCopy(via, image, toImage);
        return new Detour(
                toImage ? List.of(new Copy(buffer, via), pixels) : List.of(pixels, new Copy(via, buffer)),
                List.of(via),
                scratch);
    }

    @Override
    public Claims claims() {
        return new Claims().add(buffer, !toImage).add(image, toImage);
    }

    @Override
    public void issue(Lane lane, NativeQueue queue) {
        queue.copy(buffer.block.memory, buffer.offset, (NativeImage) image.block.memory, toImage, null);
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
