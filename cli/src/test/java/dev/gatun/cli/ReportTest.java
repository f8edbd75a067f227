package dev.gatun.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.google.gson.JsonParser;
import dev.gatun.GatunException;
import dev.gatun.Info;
import dev.gatun.Platform;
import dev.gatun.Version;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ReportTest {
    @Test
    void oneFailingQueryHidesNothingAndOddTextStaysValid() {
        assumeFalse(Platform.all().isEmpty(), "needs OpenCL");
        Supplier<String> failing = () -> {
            throw new GatunException("broken");
        };
        String odd = "a \"quoted\\\" n\u00e4me\t";
        List<Property> properties = List.of(
                new Property("CL_PLATFORM_BAD", "", Info.Unit.NONE, failing::get, failing),
                new Property("CL_PLATFORM_ODD", "", Info.Unit.NONE, () -> odd, () -> odd));
        Inventory inventory = new Inventory(
                List.of(new Inventory.PlatformEntry(Platform.all().getFirst(), properties, List.of())), List.of());

        assertThat(new TextReport(false).of(inventory, false)).contains("broken", odd);
        assertThat(RawReport.of(inventory, false)).contains("broken", odd);
        var platform = JsonParser.parseString(JsonReport.of(inventory))
                .getAsJsonObject()
                .getAsJsonArray("platforms")
                .get(0)
                .getAsJsonObject();
        assertThat(platform.getAsJsonObject("properties").get("CL_PLATFORM_ODD").getAsString())
                .isEqualTo(odd);
        assertThat(platform.getAsJsonObject("errors").get("CL_PLATFORM_BAD").getAsString())
                .isEqualTo("broken");
    }

    @Test
    void theDoctorNamesVersionsThatDisagree() {
        Optional<Version> twelve = Optional.of(Version.of(12, 4));
        Optional<Version> thirteen = Optional.of(Version.of(13, 0));
        assertThat(DoctorCommand.disagreements(thirteen, twelve, twelve)).isEmpty();
        assertThat(DoctorCommand.disagreements(twelve, thirteen, thirteen))
                .singleElement()
                .asString()
                .contains("install NVRTC 12");
        assertThat(DoctorCommand.disagreements(thirteen, thirteen, twelve))
                .singleElement()
                .asString()
                .contains("nvJitLink 12.4");
        assertThat(DoctorCommand.disagreements(thirteen, Optional.empty(), twelve))
                .singleElement()
                .asString()
                .contains("no NVRTC");
    }
}
