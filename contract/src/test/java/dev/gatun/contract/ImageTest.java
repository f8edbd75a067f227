package dev.gatun.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.Backend;
import dev.gatun.Context;
import dev.gatun.DeviceBuffer;
import dev.gatun.Grid;
import dev.gatun.Image;
import dev.gatun.ImageFormat;
import dev.gatun.Kernel;
import dev.gatun.Sampler;
import dev.gatun.Sampler.Coordinates;
import dev.gatun.Sampler.Edge;
import dev.gatun.Sampler.Filter;
import dev.gatun.Source;
import dev.gatun.awt.BufferedImages;
import dev.gatun.opencl.Cl;
import dev.gatun.opencl.ClImageInfo;
import dev.gatun.opencl.ClSamplerInfo;
import dev.gatun.testing.DeviceTest;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.function.BiFunction;

class ImageTest {
    private static final ImageFormat FLOAT4 = new ImageFormat(4, ImageFormat.Channel.FLOAT);
    private static final Source OPENCL = Source.opencl("""
            __kernel void shift(__read_only image2d_t in, sampler_t sampler, __write_only image2d_t out, float by) {
                int x = get_global_id(0), y = get_global_id(1);
                write_imagef(out, (int2)(x, y), read_imagef(in, sampler, (float2)(x + 0.5f + by, y + 0.5f)));
            }""");
    private static final Source CUDA = Source.cuda("""
            __global__ void shift(cudaTextureObject_t in, cudaSurfaceObject_t out, float by) {
                int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
                surf2Dwrite(tex2D<float4>(in, x + 0.5f + by, y + 0.5f), out, x * sizeof(float4), y);
            }""");

    @DeviceTest
    void imagesOfEachDimensionStartAtZeroAndRoundTrip(Context context) {
        ImageFormat format = new ImageFormat(4, ImageFormat.Channel.INT32);
        for (long[] size : new long[][] {{7}, {5, 3}, {3, 4, 2}, {301, 99}, {33, 31, 29}, {701, 300}}) {
            try (Image<int[]> image = context.image(int[].class, format, size)) {
                assertThat(image.toArray()).containsOnly(0);
                int[] channels = Fixtures.randomInts((int) image.length());
                image.write(channels);
                assertThat(image.toArray()).isEqualTo(channels);

                // The driver must see the rows where the host put them, and the other way round.
                DeviceBuffer<int[]> copy = context.allocate(int[].class, channels.length);
                image.copyTo(copy);
                assertThat(copy.toArray()).isEqualTo(channels);
                image.copyFrom(context.upload(Fixtures.iota(channels.length)));
                assertThat(image.toArray()).isEqualTo(Fixtures.iota(channels.length));
                assertThatIllegalArgumentException().isThrownBy(() -> image.write(new int[1]));
            }
        }
        assertThatIllegalArgumentException().isThrownBy(() -> context.image(float[].class, format, 1));
    }

    @DeviceTest
    void kernelsSampleAndWriteImages(Context context) {
        boolean cuda = context.device().backend() == Backend.CUDA;
        Kernel shift = context.compile(cuda ? CUDA : OPENCL).kernel("shift");
        Image<float[]> in = context.image(float[].class, FLOAT4, 2, 1);
        Image<float[]> out = context.image(float[].class, FLOAT4, 2, 1);
        in.write(new float[] {0, 0, 0, 0, 8, 16, 24, 32});
        BiFunction<Sampler, Float, float[]> shifted = (sampler, by) -> {
            shift.launch(
                    context.newQueue(),
                    Grid.of(2, 1),
                    cuda ? new Object[] {in.sampledBy(sampler), out, by} : new Object[] {in, sampler, out, by});
            return out.toArray();
        };
        Sampler linear = context.sampler(Edge.CLAMP, Filter.LINEAR, Coordinates.PIXELS);
        assertThat(shifted.apply(linear, 0.25f))
                .containsExactly(new float[] {2, 4, 6, 8, 8, 16, 24, 32}, within(0.01f));
        assertThat(shifted.apply(context.sampler(Edge.ZERO, Filter.NEAREST, Coordinates.PIXELS), 1f))
                .containsExactly(8, 16, 24, 32, 0, 0, 0, 0);

        Object[] wrong = cuda
                ? new Object[] {in, out, 0f}
                : new Object[] {context.image(float[].class, FLOAT4, 2, 2, 2), linear, out, 0f};
        assertThatIllegalArgumentException()
                .isThrownBy(() -> shift.launch(Grid.of(1), wrong))
                .withMessageContaining("argument 1 'in'");
        in.close();
        assertThatIllegalStateException().isThrownBy(() -> shifted.apply(linear, 0f));
    }

    @DeviceTest
    void bufferedImagesKeepTheirColours(Context context) {
        BufferedImage picture = new BufferedImage(2, 1, BufferedImage.TYPE_4BYTE_ABGR);
        picture.setRGB(1, 0, 0x44112233);
        Image<byte[]> image = BufferedImages.upload(context, picture);
        assertThat(image.toArray()).endsWith(0x11, 0x22, 0x33, 0x44);
        assertThat(BufferedImages.download(image).getRGB(1, 0)).isEqualTo(0x44112233);
    }

    @DeviceTest(backend = Backend.OPENCL)
    void imagesAndSamplersAnswerTheirKeys(Context context) {
        Image<float[]> image = context.image(float[].class, FLOAT4, 5, 3);
        Sampler sampler = context.sampler(Edge.MIRROR, Filter.LINEAR, Coordinates.NORMALIZED);
        assertThat(InfoTest.askAll(image, ClImageInfo.all())).isGreaterThan(8);
        assertThat(InfoTest.askAll(sampler, ClSamplerInfo.all())).isGreaterThan(4);
        assertThat(image.get(ClImageInfo.HEIGHT)).isEqualTo(3);
        assertThat(sampler.get(ClSamplerInfo.ADDRESSING_MODE)).isEqualTo(Cl.Addressing.MIRRORED_REPEAT);
    }

    /** The limit that a refusal names. */
    static long[] largest(Context context, int dimensions) {
        long[] size = new long[dimensions];
        Arrays.fill(size, 1L << 40);
        String refusal = catchThrowableOfType(
                        IllegalArgumentException.class, () -> context.image(byte[].class, ImageFormat.RGBA8, size))
                .getMessage();
        return Arrays.stream(refusal.replaceFirst(".*above the limit of \\[(.*)] on .*", "$1")
                        .split(", "))
                .mapToLong(Long::parseLong)
                .toArray();
    }

    @DeviceTest
    void takesTheLargestSizeThatItsRefusalNames(Context context) {
        for (int last = 0; last < 3; last++) {
            long[] size = Arrays.copyOf(new long[] {1, 1, 1}, last + 1);
            size[last] = largest(context, last + 1)[last];
            assertThat(context.image(byte[].class, ImageFormat.RGBA8, size).toArray())
                    .hasSize(4 * (int) size[last])
                    .containsOnly(0);
            size[last]++;
            assertThatIllegalArgumentException().isThrownBy(() -> context.image(byte[].class, ImageFormat.RGBA8, size));
        }
    }
}
