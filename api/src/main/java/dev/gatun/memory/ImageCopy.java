package dev.gatun.memory;

import dev.gatun.driver.NativeImage;
import dev.gatun.driver.NativeQueue;
import dev.gatun.order.Claims;
import dev.gatun.order.Command;
import dev.gatun.order.Lane;
import dev.gatun.order.Region;

/** A copy of a whole image from or to a device buffer of its size. */
public record ImageCopy(Region buffer, Region image, boolean toImage) implements Command {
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
