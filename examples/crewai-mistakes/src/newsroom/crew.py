from crewai import Agent, Crew, Task
from crewai.project import CrewBase, agent, crew, task


@CrewBase
class Newsroom:
    @agent
    def reporter(self) -> Agent:
        return Agent(config=self.agents_config["reporter"])

    @agent
    def editor(self) -> Agent:
        return Agent(config=self.agents_config["editor"], model="openai/gpt-5.5")

    @task
    def research(self) -> Task:
        return Task(config=self.tasks_config["reserch"])

    @task
    def story(self) -> Task:
        return Task(config=self.tasks_config["story"])

    @crew
    def crew(self) -> Crew:
        return Crew(agents=self.agents, tasks=self.tasks, verbose=2)
