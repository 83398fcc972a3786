pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

LabPage {
    id: page

    scene: Stage {
        id: stage

        SpinlockScene {
            anchors.fill: parent
            view: lockView
            settled: stage.settled
        }
    }

    legend: AsleepSwatch {
        visible: lockView.sleeps
    }

    SpinlockView {
        id: lockView

        session: page.session
    }
}
