package dev.gatun.benchmarks;

import static org.jocl.CL.*;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_event;
import org.jocl.cl_image_desc;
import org.jocl.cl_image_format;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_sampler;

@SuppressWarnings("deprecation") // the calls that work on every OpenCL version
final class JoclPaths extends Paths {
    private static final long[] GROUP = {Subject.GROUP};

    private final JoclSubject peer;
    private final Function<String, cl_kernel> kernels;
    private final cl_context other;
    private final cl_command_queue otherQueue;

    JoclPaths(JoclSubject peer, Function<String, cl_kernel> kernels) {
        this.peer = peer;
        this.kernels = kernels;
        this.other = clCreateContext(null, 1, new cl_device_id[] {peer.device}, null, null, null);
        this.otherQueue = clCreateCommandQueue(other, peer.device, 0, null);
    }

    @Override
    Step image(int side, int[] data, int[][] back) {
        cl_mem image = image(side, data);
        long[] region = {side, side, 1};
        back[0] = new int[data.length];
        return new Step(
                () -> {
                    clEnqueueWriteImage(
                            peer.queue, image, true, new long[3], region, 0, 0, Pointer.to(data), 0, null, null);
                    clEnqueueReadImage(
                            peer.queue, image, true, new long[3], region, 0, 0, Pointer.to(back[0]), 0, null, null);
                },
                () -> peer.free(image));
    }

    @Override
    Step offHeap(int[] data, int[][] back) {
        return peer.offHeap(data, back);
    }

    @Override
    Step across(int[] data, int[][] back) {
        long bytes = 4L * data.length;
        cl_mem from = peer.allocate(data.length);
        cl_mem to = clCreateBuffer(other, CL_MEM_READ_WRITE, bytes, null, null);
        ByteBuffer between = direct(new int[data.length]);
        peer.write(from, data);
        return new Step(
                () -> {
                    peer.copy(false, from, between);
                    clEnqueueWriteBuffer(otherQueue, to, true, 0, bytes, Pointer.to(between), 0, null, null);
                    clFinish(otherQueue);
                },
                () -> {
                    back[0] = new int[data.length];
                    clEnqueueReadBuffer(otherQueue, to, true, 0, bytes, Pointer.to(back[0]), 0, null, null);
                    peer.free(from);
                    peer.free(to);
                });
    }

    @Override
    Step inPlace(boolean shared, int[] data, int[] back) {
        long bytes = 4L * data.length;
        cl_kernel plain = kernels.apply("plain");
        Pointer svm = shared ? clSVMAlloc(peer.context, CL_MEM_READ_WRITE, bytes, 0) : null;
        cl_mem x = shared
                ? null
                : clCreateBuffer(peer.context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes, null, null);
        Consumer<Consumer<IntBuffer>> map = access -> {
            if (svm != null) {
                clEnqueueSVMMap(peer.queue, true, CL_MAP_READ | CL_MAP_WRITE, svm, bytes, 0, null, null);
                access.accept(svm.getByteBuffer(0, bytes)
                        .order(ByteOrder.nativeOrder())
                        .asIntBuffer());
                clEnqueueSVMUnmap(peer.queue, svm, 0, null, null);
            } else {
                ByteBuffer mapped = clEnqueueMapBuffer(
                        peer.queue, x, true, CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, null, null, null);
                access.accept(mapped.order(ByteOrder.nativeOrder()).asIntBuffer());
                clEnqueueUnmapMemObject(peer.queue, x, mapped, 0, null, null);
            }
        };
        return new Step(
                () -> {
                    map.accept(ints -> ints.put(0, data));
                    Subject.check(
                            shared
                                    ? clSetKernelArgSVMPointer(plain, 0, svm)
                                    : clSetKernelArg(plain, 0, 8, Pointer.to(x)));
                    clSetKernelArg(plain, 1, 8, null);
                    clEnqueueNDRangeKernel(peer.queue, plain, 1, null, GROUP, GROUP, 0, null, null);
                    map.accept(ints -> ints.get(0, back));
                },
                () -> {
                    peer.finish();
                    if (x == null) {
                        clSVMFree(peer.context, svm);
                    } else {
                        peer.free(x);
                    }
                });
    }

    @Override
    Step launches(Variant variant, int groups, int[] back) {
        cl_kernel kernel = kernels.apply(variant.kernel);
        cl_mem x = peer.allocate(back.length);
        peer.write(x, back);
        peer.finish();
        boolean unordered = variant == Variant.OUT_OF_ORDER;
        cl_command_queue queue = clCreateCommandQueue(
                peer.context, peer.device, unordered ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0, null);
        cl_mem image = image(1, new int[] {1});
        cl_sampler sampler = clCreateSampler(peer.context, false, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, null);
        long[] items = {(long) groups * Subject.GROUP};
        Runnable launch = () -> {
            clSetKernelArg(kernel, 0, 8, Pointer.to(x));
            clSetKernelArg(kernel, 1, 8, variant == Variant.SAMPLED ? Pointer.to(image) : null);
            if (variant == Variant.SAMPLED) {
                clSetKernelArg(kernel, 2, 8, Pointer.to(sampler));
            } else if (unordered) { // Each launch needs the one before.
                clEnqueueBarrierWithWaitList(queue, 0, null, null);
            }
            clEnqueueNDRangeKernel(
                    queue, kernel, 1, variant == Variant.OFFSET ? GROUP : null, items, GROUP, 0, null, null);
        };
        Runnable gated = () -> {
            cl_event go = clCreateUserEvent(peer.context, null);
            clEnqueueBarrierWithWaitList(queue, 1, new cl_event[] {go}, null);
            repeated(launch, () -> clSetUserEventStatus(go, CL_COMPLETE)).run();
            clReleaseEvent(go);
            clFinish(queue);
        };
        return new Step(variant == Variant.USER_EVENT ? gated : repeated(launch, () -> clFinish(queue)), () -> {
            peer.read(x, back);
            peer.free(x);
            peer.free(image);
            clReleaseCommandQueue(queue);
        });
    }

    private cl_mem image(int side, int[] data) {
        cl_image_format format = new cl_image_format();
        format.image_channel_order = CL_R;
        format.image_channel_data_type = CL_SIGNED_INT32;
        cl_image_desc shape = new cl_image_desc();
        shape.image_type = CL_MEM_OBJECT_IMAGE2D;
        shape.image_width = side;
        shape.image_height = side;
        return clCreateImage(
                peer.context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, format, shape, Pointer.to(data), null);
    }
}
