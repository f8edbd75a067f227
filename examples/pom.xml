<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.gatun</groupId>
    <artifactId>gatun-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>gatun-examples</artifactId>
  <name>Gatun examples</name>
  <description>Programs for gatun run. Building them here holds them to the linters.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <lint>-Xlint:all,-restricted,-processing</lint>
    <errorprone>-Xplugin:ErrorProne -Xep:DefaultPackage:OFF -XepExcludedPaths:.*/generated-sources/.*</errorprone>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.gatun</groupId>
      <artifactId>gatun-processor</artifactId>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>${project.basedir}/src</sourceDirectory>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>dev.gatun</groupId>
              <artifactId>gatun-processor</artifactId>
              <version>${project.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
