package app;

import dev.gatun.DeviceBuffer;
import dev.gatun.Grid;
import dev.gatun.Kernels;

@Kernels("blas.cl")
interface Blas {
    void saxpy(Grid grid, int n, float a, DeviceBuffer<float[]> x, DeviceBuffer<float[]> y);
}
