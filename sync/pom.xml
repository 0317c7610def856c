<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.baton</groupId>
    <artifactId>baton</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>baton-sync</artifactId>
  <name>Baton sync</name>
  <description>The queued synchronizer, and the locks, semaphore and latch built on it.</description>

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
</project>
