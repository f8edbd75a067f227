package dev.gatun.benchmarks;

import static jcuda.driver.JCudaDriver.*;

import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.function.Function;
import jcuda.Pointer;
import jcuda.driver.CUDA_ARRAY_DESCRIPTOR;
import jcuda.driver.CUDA_MEMCPY2D;
import jcuda.driver.CUDA_RESOURCE_DESC;
import jcuda.driver.CUDA_TEXTURE_DESC;
import jcuda.driver.CUarray;
import jcuda.driver.CUarray_format;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUfunction_attribute;
import jcuda.driver.CUmemorytype;
import jcuda.driver.CUresourcetype;
import jcuda.driver.CUstream;
import jcuda.driver.CUtexObject;

final class JCudaPaths extends Paths {
    private final JCudaSubject peer;
    private final Function<String, CUfunction> kernels;

    JCudaPaths(JCudaSubject peer, Function<String, CUfunction> kernels) {
        this.peer = peer;
        this.kernels = kernels;
    }

    @Override
    Step image(int side, int[] data, int[][] back) {
        CUarray array = array(side);
        back[0] = new int[data.length];
        return new Step(
                () -> {
                    copy(array, side, data, true);
                    copy(array, side, back[0], false);
                },
                () -> cuArrayDestroy(array));
    }

    @Override
    Step offHeap(int[] data, int[][] back) {
        return peer.offHeap(data, back);
    }

    /** Both of Gatun's contexts are the primary one, so this is one copy on the device. */
    @Override
    Step across(int[] data, int[][] back) {
        CUdeviceptr from = peer.allocate(data.length);
        CUdeviceptr to = peer.allocate(data.length);
        peer.write(from, data);
        cuCtxSynchronize();
        return new Step(
                () -> {
                    cuMemcpyAsync(to, from, 4L * data.length, peer.stream);
                    peer.finish();
                },
                () -> {
                    back[0] = new int[data.length];
                    peer.read(to, back[0]);
                    peer.free(from);
                    peer.free(to);
                });
    }

    @Override
    Step inPlace(boolean shared, int[] data, int[] back) {
        CUdeviceptr x = new CUdeviceptr();
        Pointer host = shared ? x : new Pointer();
        if (shared) {
            cuMemAllocManaged(x, 4L * data.length, 2); // JCuda shows the host only memory that is attached to it.
        } else {
            cuMemHostAlloc(host, 4L * data.length, CU_MEMHOSTALLOC_DEVICEMAP);
            cuMemHostGetDevicePointer(x, host, 0);
        }
        IntBuffer ints = host.getByteBuffer(0, 4L * data.length)
                .order(ByteOrder.nativeOrder())
                .asIntBuffer();
        CUfunction plain = kernels.apply("plain");
        return new Step(
                () -> {
                    ints.put(0, data);
                    cuLaunchKernel(
                            plain,
                            1,
                            1,
                            1,
                            Subject.GROUP,
                            1,
                            1,
                            0,
                            peer.stream,
                            Pointer.to(Pointer.to(x), Pointer.to(new long[1])),
                            null);
                    peer.finish();
                    ints.get(0, back);
                },
                () -> Subject.check(shared ? cuMemFree(x) : cuMemFreeHost(host)));
    }

    @Override
    Step launches(Variant variant, int groups, int[] back) {
        CUfunction kernel = kernels.apply(variant == Variant.CLUSTER ? "clustered" : variant.kernel);
        CUdeviceptr x = peer.allocate(back.length);
        peer.write(x, back);
        CUstream stream = new CUstream();
        cuStreamCreateWithPriority(stream, 1, variant == Variant.PRIORITY ? -100 : 0);
        int shared = variant == Variant.ROOMY ? ROOMY_BYTES : 0;
        cuFuncSetAttribute(kernel, CUfunction_attribute.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, shared);
        long[] map = new long[16]; // JCuda cannot encode one, and the kernel only looks at it.
        map[0] = 1;
        Pointer second = switch (variant) {
            case SAMPLED -> Pointer.to(texture());
            case TENSOR_MAP -> Pointer.to(map);
            default -> Pointer.to(new long[1]);
        };
        cuCtxSynchronize();
        Runnable launch = variant == Variant.COOPERATIVE
                ? () -> cuLaunchCooperativeKernel(
                        kernel, groups, 1, 1, Subject.GROUP, 1, 1, 0, stream, Pointer.to(Pointer.to(x), second))
                : () -> cuLaunchKernel(
                        kernel,
                        groups,
                        1,
                        1,
                        Subject.GROUP,
                        1,
                        1,
                        shared,
                        stream,
                        Pointer.to(Pointer.to(x), second),
                        null);
        return new Step(repeated(launch, () -> cuStreamSynchronize(stream)), () -> {
            peer.read(x, back);
            peer.free(x);
            cuStreamDestroy(stream);
        });
    }

    private static CUtexObject texture() {
        CUDA_RESOURCE_DESC resource = new CUDA_RESOURCE_DESC();
        resource.resType = CUresourcetype.CU_RESOURCE_TYPE_ARRAY;
        resource.array_hArray = array(1);
        copy(resource.array_hArray, 1, new int[] {1}, true);
        CUDA_TEXTURE_DESC reading = new CUDA_TEXTURE_DESC();
        reading.flags = CU_TRSF_READ_AS_INTEGER;
        CUtexObject texture = new CUtexObject();
        cuTexObjectCreate(texture, resource, reading, null);
        return texture;
    }

    private static CUarray array(int side) {
        CUDA_ARRAY_DESCRIPTOR shape = new CUDA_ARRAY_DESCRIPTOR();
        shape.Width = side;
        shape.Height = side;
        shape.NumChannels = 1;
        shape.Format = CUarray_format.CU_AD_FORMAT_SIGNED_INT32;
        CUarray array = new CUarray();
        cuArrayCreate(array, shape);
        return array;
    }

    private static void copy(CUarray array, int side, int[] host, boolean up) {
        CUDA_MEMCPY2D copy = new CUDA_MEMCPY2D();
        copy.srcMemoryType = up ? CUmemorytype.CU_MEMORYTYPE_HOST : CUmemorytype.CU_MEMORYTYPE_ARRAY;
        copy.dstMemoryType = up ? CUmemorytype.CU_MEMORYTYPE_ARRAY : CUmemorytype.CU_MEMORYTYPE_HOST;
        if (up) {
            copy.srcHost = Pointer.to(host);
            copy.dstArray = array;
        } else {
            copy.srcArray = array;
            copy.dstHost = Pointer.to(host);
        }
        copy.srcPitch = 4L * side;
        copy.dstPitch = 4L * side;
        copy.WidthInBytes = 4L * side;
        copy.Height = side;
        cuMemcpy2D(copy);
    }
}
