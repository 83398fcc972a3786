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

    legend: Swatch {
        visible: lockView.sleeps
        text: "asleep"
        colour: Theme.muted
        thickness: 3
        broken: true
    }

    SpinlockView {
        id: lockView

        session: page.session
    }
}
