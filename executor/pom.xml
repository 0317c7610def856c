<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.baton</groupId>
    <artifactId>baton</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>baton-executor</artifactId>
  <name>Baton executor</name>
  <description>The thread pool and its future.</description>

  <properties>
    <jcstress.version>0.16</jcstress.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.baton</groupId>
      <artifactId>baton-queues</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
      <version>33.8.0-jre</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <excludedGroups>lincheck</excludedGroups>
            </configuration>
          </execution>
          <!-- On one CPU nothing spins before it parks. A spin would hide a lost wake-up from the model checker. -->
          <execution>
            <id>lincheck</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>lincheck</groups>
              <includes>
                <include>**/*LincheckTest.java</include>
              </includes>
              <argLine>-XX:ActiveProcessorCount=1 -XX:TieredStopAtLevel=1 -XX:+EnableDynamicAgentLoading</argLine>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- mvn verify -Psoak -Dsoak.minutes=20, with -Dsoak.seed=N to start from a given round. -->
    <profile>
      <id>soak</id>
      <properties>
        <soak.minutes>1</soak.minutes>
        <soak.seed/>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>soak</id>
                <phase>integration-test</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <classpathScope>test</classpathScope>
                  <commandlineArgs>-cp %classpath dev.baton.executor.soak.Soak ${soak.minutes} ${soak.seed}</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- mvn verify -Pjcstress, with -Djcstress.tests=REGEX to choose among the tests. -->
    <profile>
      <id>jcstress</id>
      <properties>
        <jcstress.tests>dev.baton</jcstress.tests>
      </properties>
      <dependencies>
        <dependency>
          <groupId>org.openjdk.jcstress</groupId>
          <artifactId>jcstress-core</artifactId>
          <version>${jcstress.version}</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <!-- Apart, because the generated harness would not compile in a later build without this profile. -->
        <directory>${project.basedir}/target/jcstress</directory>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>build-helper-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>add-jcstress-tests</id>
                <goals>
                  <goal>add-test-source</goal>
                </goals>
                <configuration>
                  <sources>
                    <source>src/jcstress/java</source>
                  </sources>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <annotationProcessorPaths combine.children="append">
                    <path>
                      <groupId>org.openjdk.jcstress</groupId>
                      <artifactId>jcstress-core</artifactId>
                      <version>${jcstress.version}</version>
                    </path>
                  </annotationProcessorPaths>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>jcstress</id>
                <phase>integration-test</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <classpathScope>test</classpathScope>
                  <workingDirectory>${project.build.directory}</workingDirectory>
                  <!-- Told of one CPU, a waiter yields at most once before it parks, so samples race the parking itself. -->
                  <commandlineArgs>-cp %classpath org.openjdk.jcstress.Main -m quick -sc false -time 800
                    -jvmArgs -XX:ActiveProcessorCount=1 -t ${jcstress.tests}</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
