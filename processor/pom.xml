<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.gatun</groupId>
    <artifactId>gatun-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>gatun-processor</artifactId>
  <name>Gatun processor</name>
  <description>Checks @Kernels interfaces in javac, and generates their launches</description>

  <dependencies>
    <dependency>
      <groupId>dev.gatun</groupId>
      <artifactId>gatun-api</artifactId>
    </dependency>
    <dependency>
      <groupId>com.palantir.javapoet</groupId>
      <artifactId>javapoet</artifactId>
      <version>0.23.0</version>
    </dependency>
  </dependencies>

  <properties>
    <lint>-Xlint:all,-requires-automatic</lint>
  </properties>

  <profiles>
    <!-- Given no processor path, JDK 22's javac would find our service file and load the class that it is to compile. -->
    <profile>
      <id>quick</id>
      <activation>
        <property>
          <name>quick</name>
        </property>
      </activation>
      <properties>
        <maven.compiler.proc>none</maven.compiler.proc>
      </properties>
    </profile>
  </profiles>
</project>
