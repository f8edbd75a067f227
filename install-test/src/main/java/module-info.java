module app {
    requires dev.gatun;
}
