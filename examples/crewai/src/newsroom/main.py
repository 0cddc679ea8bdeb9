from newsroom.crew import Newsroom


def run():
    inputs = {"topic": "tides", "audience": "sailors"}
    Newsroom().crew().kickoff(inputs=inputs)
