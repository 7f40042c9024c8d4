from outfox.web import builder, packages
from tests.web import cheeky_class
from tests.web.teacher import Teacher

TIMEOUT = 900  # seconds; only a test that is about to fail waits this long


def test_a_cheeky_class_gets_nowhere(visitor):
    def evaluate(function, argument):
        return visitor.driver.execute_script(f"return ({function})(arguments[0])", argument)

    site = builder.build(packages.fetch(packages.pinned()))
    visitor.driver.set_script_timeout(TIMEOUT)
    visitor.driver.command_executor.client_config.timeout = TIMEOUT
    with cheeky_class.listening(site) as (url, leaks):
        visitor.driver.get(url)
        cheeky_class.check_that_it_gets_nowhere(Teacher(evaluate), url, leaks)
