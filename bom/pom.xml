<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <!-- No parent: its JUnit and AssertJ versions would reach every project that imports this. -->
  <groupId>dev.gatun</groupId>
  <artifactId>gatun-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>Gatun BOM</name>
  <description>Keeps Gatun's artifacts at one version</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.gatun</groupId>
        <artifactId>gatun-api</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gatun</groupId>
        <artifactId>gatun-bindings</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gatun</groupId>
        <artifactId>gatun-cli</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gatun</groupId>
        <artifactId>gatun-processor</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gatun</groupId>
        <artifactId>gatun-spark</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gatun</groupId>
        <artifactId>gatun-testing</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
