package dev.gatun.awt;

import dev.gatun.Context;
import dev.gatun.Image;
import dev.gatun.ImageFormat;
import java.awt.image.BufferedImage;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Moves a {@link BufferedImage} of any type to and from an {@link Image} of {@link ImageFormat#RGBA8}. */
@SuppressWarnings("exports") // a caller has java.desktop already
public final class BufferedImages {
    private BufferedImages() {}

    public static Image<byte[]> upload(Context context, BufferedImage source) {
        int[] argb = source.getRGB(0, 0, source.getWidth(), source.getHeight(), null, 0, source.getWidth());
        ByteBuffer rgba = ByteBuffer.allocate(Math.multiplyExact(4, argb.length));
        Arrays.stream(argb).forEach(pixel -> rgba.putInt(Integer.rotateLeft(pixel, 8)));
        Image<byte[]> image = context.image(byte[].class, ImageFormat.RGBA8, source.getWidth(), source.getHeight());
        image.write(rgba.array());
        return image;
    }

    public static BufferedImage download(Image<byte[]> image) {
        if (image.format().channels() != 4 || image.dimensions() != 2) {
            throw new IllegalArgumentException("Expected four channels in two dimensions, got " + image + ".");
        }
        int width = (int) image.width();
        int height = (int) image.height();
        ByteBuffer rgba = ByteBuffer.wrap(image.toArray());
        BufferedImage result = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        result.setRGB(
                0,
                0,
                width,
                height,
                IntStream.range(0, width * height)
                        .map(i -> Integer.rotateRight(rgba.getInt(4 * i), 8))
                        .toArray(),
                0,
                width);
        return result;
    }
}
