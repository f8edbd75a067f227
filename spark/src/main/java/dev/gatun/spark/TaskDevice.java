package dev.gatun.spark;

import dev.gatun.Backend;
import dev.gatun.Device;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.spark.TaskContext;
import org.apache.spark.resource.ResourceInformation;

/** Finds the device that Spark gave to a task. */
final class TaskDevice {
    private TaskDevice() {}

    /** The first GPU of the calling thread's task, or the default device if it has none. */
    static Device current() {
        TaskContext task = TaskContext.get();
        ResourceInformation gpus = task == null ? null : task.resourcesJMap().get("gpu");
        return gpus == null || gpus.addresses().length == 0 ? Device.best() : at(gpus.addresses()[0]);
    }

    /** An address is whatever the cluster's discovery script printed: an index, NVIDIA's UUID, or a selector. */
    static Device at(String address) {
        boolean index = address.matches("\\d{1,9}");
        if (!index && !address.startsWith("GPU-") && !address.startsWith("MIG-")) {
            return Device.select(address);
        }
        // Both backends list an NVIDIA GPU, so only one may be counted.
        Backend backend = Device.best().backend();
        List<Device> gpus = Device.all().stream()
                .filter(device -> device.isGpu() && device.backend() == backend)
                .toList();
        Optional<Device> found = index
                ? gpus.stream().skip(Integer.parseInt(address)).findFirst()
                : gpus.stream()
                        .filter(gpu -> gpu.uuid()
                                .filter(uuid -> uuid.toString().equalsIgnoreCase(address.substring(4)))
                                .isPresent())
                        .findFirst();
        return found.orElseThrow(() -> new IllegalArgumentException("Spark gave this task the GPU '" + address
                + "', which is not among the executor's " + gpus.size() + " GPUs of " + backend + ". Found:"
                + Device.all().stream().map(device -> "\n  " + device).collect(Collectors.joining())));
    }
}
